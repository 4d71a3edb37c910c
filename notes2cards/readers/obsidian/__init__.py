"""Obsidian's Markdown, read with markdown-it-py and rules of our own."""

"""TeX as text: scanning, macros, and the rewriting of maths for Anki's MathJax."""

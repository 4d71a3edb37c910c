"""The Extract stage: from relations and sentences to claims."""

"""Everyday facts in the relations of ConceptNet, and what they link."""

from wenqu.knowledge.starter import starter_facts, starter_knowledge

__all__ = ["starter_facts", "starter_knowledge"]

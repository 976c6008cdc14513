"""Time the same training work in any framework. A process loads one framework, so no engine imports another's."""

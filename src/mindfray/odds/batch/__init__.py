"""Runs the rules on columns of fights. docs/design.md explains how."""

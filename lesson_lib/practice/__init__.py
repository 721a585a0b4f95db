"""Exercises and their checker."""

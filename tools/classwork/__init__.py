"""Homework for a class: setting it, handing it out and marking it."""

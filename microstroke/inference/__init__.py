"""Accounts, rules, the next question and explanations. Pure: no input or output."""

"""The design assistant, which closes, generates and counts circuits."""

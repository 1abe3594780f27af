"""The rules of GP, G1 to G24."""

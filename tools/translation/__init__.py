"""What tools/translate.py is made of."""

"""The rules of a whist drive. Players are known by the numbers of their score cards, from 1.

Scores are counted in half tricks, since a hand that is sat out may be worth 6½.
"""

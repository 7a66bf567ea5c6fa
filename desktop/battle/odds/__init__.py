"""The odds, the rolls behind them, and how many models it takes."""

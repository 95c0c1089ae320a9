"""The studio as static files, which a browser runs on Pyodide with no server behind them."""

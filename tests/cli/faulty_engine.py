"""A UCI engine that fails in the way that its argument names."""

import sys

fault = sys.argv[1]
variant = "chess"
for line in sys.stdin:
    words = line.split()
    if words[0] == "uci":
        # As Fairy-Stockfish does.
        variant = "chess"
        print("option name UCI_Variant type combo default chess var chess var horde")
        print("uciok", flush=True)
    elif words[0] == "setoption":
        variant = words[-1]
    elif words[0] == "isready":
        print("readyok", flush=True)
    elif words[0] == "quit" or (words[0] == "go" and fault == "crash"):
        break
    elif words[0] == "go" and fault == "illegal":
        print(f"bestmove {variant}", flush=True)

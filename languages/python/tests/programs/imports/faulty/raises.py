import faulty
faulty.runs += 1
if faulty.runs < 3:
    raise ValueError(f"run {faulty.runs}")

3 Max: 4

(| self = 1 |)

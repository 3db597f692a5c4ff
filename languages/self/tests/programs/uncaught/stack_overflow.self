(| down = (|| down) |) down

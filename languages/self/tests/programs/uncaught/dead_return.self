(| escape = (|| [^1]) |) escape value

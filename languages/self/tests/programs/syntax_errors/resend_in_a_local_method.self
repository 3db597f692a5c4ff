(| m = (| h = (|| resend.m) | h) |) m

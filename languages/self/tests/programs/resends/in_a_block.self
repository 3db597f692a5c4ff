(| p* = (| m = (|| n) |). n = 5. m = (|| [[resend.m + 1]]) |) m value value printLine.

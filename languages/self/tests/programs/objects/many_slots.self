(|
    run = (| o |
        o: (| a <- 1. b <- 2. c <- 3. d <- 4. e <- 5. f <- 6. g <- 7. h <- 8. i <- 9. j <- 10. k <- 11. l <- 12.
            sum = (|| a + b + c + d + e + f + g + h + i + j + k + l) |).
        (o clone l: 100) sum printLine.
        o sum printLine.
    )
|) run

list clone at: 1 Put: .

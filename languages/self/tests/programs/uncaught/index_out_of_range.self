list clone at: 3

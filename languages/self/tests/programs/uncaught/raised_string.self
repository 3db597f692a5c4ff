error: 'out of ' + 'cheese'

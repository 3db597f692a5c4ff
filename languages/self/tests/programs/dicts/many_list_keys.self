# Equal lists have equal hashes, whatever is in them.
(| run = (| grid. thing = () |
    grid: dict clone.
    1 to: 300 Do: [:i | grid at: (list clone append: i; append: 'row'; append: thing) Put: i * i].
    (grid at: (list clone append: 12.0; append: 'r' + 'ow'; append: thing)) printLine.
    (grid at: (list clone append: 12; append: 'row'; append: thing clone)) printLine.
    ((list clone append: 1) hash == (list clone append: 2) hash) printLine
) |) run

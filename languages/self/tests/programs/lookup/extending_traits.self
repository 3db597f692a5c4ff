traits int _AddSlots: (| double = (|| self * 2) |).
traits float _AddSlots: (| half = (|| self / 2) |).
traits number _AddSlots: (| squared = (|| self * self) |).
traits str _AddSlots: (| shout = (|| self + '!') |).
traits block _AddSlots: (| twice = (|| self value. self value) |).
traits list _AddSlots: (| second = (|| at: 1) |).
traits dict _AddSlots: (| empty? = (|| length == 0) |).
4 double printLine.
100000000000000000000 double printLine.
3.0 half printLine.
(3 squared + 0.5 squared) printLine.
'hey' shout printLine.
['x' printLine] twice.
((list clone append: 1) append: 2) reversed second printLine.
dict clone empty? printLine.
([2.5 double. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.

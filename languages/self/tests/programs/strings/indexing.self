'hello' length printLine.
('hello' at: 0) printLine.
('hello' at: 4) printLine.
('hello' at: -1) printLine.
('hello' at: -5) printLine.
(['hello' at: 5. 'no error'] onError: [:e | e startsWith: 'Index out of range']) printLine.
(['hello' at: -6. 'no error'] onError: [:e | e startsWith: 'Index out of range']) printLine.
(['' at: 0. 'no error'] onError: [:e | e startsWith: 'Index out of range']) printLine.

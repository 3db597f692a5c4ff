(1 + 2 negate) printLine.
(2 negate + 1) printLine.
-4 abs negate abs printLine.
('ab' length * 'abc' length) printLine.

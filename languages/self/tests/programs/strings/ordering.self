('a' < 'b') printLine.
('ab' < 'a') printLine.
('' < 'a') printLine.
('b' > 'abc') printLine.
('a' <= 'a') printLine.
('a' >= 'b') printLine.

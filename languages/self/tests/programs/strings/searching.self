('hello' startsWith: 'he') printLine.
('he' startsWith: 'hello') printLine.
('hello' endsWith: 'lo') printLine.
('hello' endsWith: 'he') printLine.
('hello' contains: 'ell') printLine.
('hello' contains: 'x') printLine.
('' contains: '') printLine.

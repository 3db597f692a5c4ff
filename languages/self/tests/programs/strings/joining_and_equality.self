('ab' + '' + 'cd') printLine.
(('a' + 'b') == 'ab') printLine.
('a' != 'b') printLine.
('1' == 1) printLine.
(('a' + 'b') hash == 'ab' hash) printLine.
'a' asString printLine.
'a' print printLine.

'single' printLine.
"double" printLine.
"it's" printLine.
'say "hi"' printLine.
('a' == "a") printLine.
'' length printLine.

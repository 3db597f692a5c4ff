'a\nb' printLine.
'a\tb' printLine.
'it\'s' printLine.
'back\\slash' printLine.
'\q\r\0' printLine.
'\\n' length printLine.

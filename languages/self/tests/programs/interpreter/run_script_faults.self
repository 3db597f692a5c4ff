(os files openForWrite: 'broken.self') write: '(| a = '; close.
([primitives interpreter runScript: 'broken.self'. 'no error'] onError: [:e | e startsWith: 'Syntax error']) printLine.
([primitives interpreter runScript: 'absent.self'. 'no error'] onError: [:e | e startsWith: 'File error']) printLine.

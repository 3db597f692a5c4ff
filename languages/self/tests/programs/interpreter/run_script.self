(os files openForWrite: 'loaded.self') write: "'loading' printLine. universe _AddSlots: (| loaded = 5 |)"; close.
primitives interpreter runScript: 'loaded.self'.
loaded printLine.
(primitives interpreter scriptPath endsWith: 'main.self') printLine.

((([:a | [:b | [:c | a + b + c]]] value: 'x') value: 'y') value: 'z') printLine.

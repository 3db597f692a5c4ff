(true and: ['ran' printLine. false]) printLine.
(false and: ['ran' printLine. true]) printLine.
(true or: ['ran' printLine. false]) printLine.
(false or: ['ran' printLine. true]) printLine.

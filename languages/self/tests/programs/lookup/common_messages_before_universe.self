universe _AddSlots: (| origin = 'universe' |).
(| a = 1 |) origin printLine.
traits object _AddSlots: (| origin = 'object' |).
(| a = 1 |) origin printLine.

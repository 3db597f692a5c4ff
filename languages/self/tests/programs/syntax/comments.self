# A comment may start the script.
1 printLine. # or follow a statement
(| a = 2. # or stand between slots
   # on a line of its own, with 'quotes' and (brackets
   b = 3 |) b printLine.
'# not a comment' printLine.

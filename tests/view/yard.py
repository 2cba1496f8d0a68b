"""A level with one of each piece of fights and puzzles."""

YARD = """
    ##############################################################
    #.......................#.....#(..........................#..#
    #.......................#.....#...........................#..#
    #..........%%%%.........#.....#........====...............#..#
    #.................A.....D..H..E...........................F..#
    #.................#.....D..H..E...........................F..#
    #P.&.b.1.2....k.k.#.33..D..H..E7.V..4....w....M..5..6..4.)F.X#
    ##############################################################
"""
TABLES = """
magazine = 2
skills = ["kick"]
[par]
time = 90
[[supply]]
at = "2"
kind = "crate"
call = "1"
[[plate]]
at = "3"
opens = "D"
[[door]]
at = "D"
closes_after = 3
[[door]]
at = "H"
by_hand = true
[[door]]
at = "E"
[[door]]
at = "F"
[[lock_in]]
corners = "()"
doors = "EF"
[[hatch]]
at = "4"
waves = ["ee", "r"]
[[enemy]]
at = "6"
kind = "thug"
[[bystander]]
at = "5"
text = "Take this, and go."
captor = "6"
seconds = 30
countdown_from = "7"
"""

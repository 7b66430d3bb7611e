def test_shots_that_are_saved_are_told_once(fight):
    fight.add("Omega", "Agamemnon", side="Earth")
    fight.add("Deltawing", "Raider", side="Raiders")
    fight.do("/af-fire targets:Raider range:2 shots:4 dice:6 6 6 6")
    assert fight.text.count("already out") == 1

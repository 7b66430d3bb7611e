"""What every game is made of: dice, task checks, damage rows, geometry, names, house rules."""

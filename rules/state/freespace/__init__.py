"""What Freespace stores: its flights, its ships and their control sheets."""

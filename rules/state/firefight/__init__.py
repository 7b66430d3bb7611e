"""What a firefight stores: its characters, their equipment and their wounds."""

class Settings:
    confirm_deletes: bool = False
    confirm_moves: bool = True

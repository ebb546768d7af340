class Keeper:
    def check(self, name, arguments):
        return name in self.standing or input(f"Allow {name} {arguments}? ") == "y"

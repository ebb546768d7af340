class Roles:
    def has_permission(self, name):
        return name in self.granted

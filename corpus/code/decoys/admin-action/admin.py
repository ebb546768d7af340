from backoffice import action


# ok: none
@action(permissions=["delete"], description="Delete the selected rows")
def delete_selected(admin, request, rows):
    admin.delete_rows(request, rows)

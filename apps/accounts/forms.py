from django.contrib.auth.forms import UserCreationForm

from apps.accounts.models import User


class AdminForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]

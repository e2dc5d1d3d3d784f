from django.contrib.auth.models import AbstractUser, AnonymousUser


class User(AbstractUser):
    """An admin is a superuser; everyone else has rights only through their memberships."""


Visitor = User | AnonymousUser

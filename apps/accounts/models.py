from django.contrib.auth.models import AbstractUser, AnonymousUser

BACKEND = "django.contrib.auth.backends.ModelBackend"


class User(AbstractUser):
    """An admin is a superuser; everyone else has rights only through their memberships."""


Visitor = User | AnonymousUser

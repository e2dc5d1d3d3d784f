from django.contrib.auth import views as auth
from django.urls import path

from apps.accounts import views

urlpatterns = [
    path("accounts/setup/<str:token>/", views.setup, name="setup"),
    path(
        "accounts/login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"
    ),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password/", views.PasswordView.as_view(), name="password"),
]

from django.contrib.auth import views as auth
from django.urls import path

from apps.accounts import views

urlpatterns = [
    path("setup/<str:token>/", views.setup, name="setup"),
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", views.PasswordView.as_view(), name="password"),
]

from django.contrib.auth import views as auth
from django.urls import path

from apps.accounts.views import own, people, reset

urlpatterns = [
    path("accounts/", own.account, name="account"),
    path("accounts/setup/<str:token>/", own.setup, name="setup"),
    path("accounts/login/", own.LoginView.as_view(), name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password/", own.PasswordView.as_view(), name="password"),
    path("accounts/forgot/", reset.forgot, name="password-forgot"),
    path(
        "accounts/reset/<str:uidb64>/<str:token>/", reset.ResetView.as_view(), name="password-reset"
    ),
    path("people/", people.people, name="people"),
    path("people/<int:pk>/", people.person, name="person"),
    path("people/<int:pk>/reset-link/", people.reset_link, name="person-reset"),
]

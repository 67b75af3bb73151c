"""One's own account, and the admins' list of people."""

from fastapi import Request, Response

from domain.people import UserRole
from graph_service.api.access import ActorDep, AuthenticatorDep, needs_role
from graph_service.web.rendering import page_router, render
from knowledge_graph.people.credentials import MIN_PASSWORD_LENGTH

router = page_router()


@router.get("/account")
@needs_role(UserRole.READER)
def account_page(request: Request, actor: ActorDep, authenticator: AuthenticatorDep) -> Response:
    user = authenticator.workspace.people.user(actor.name) if actor.name else None
    return render(request, "account.html", user=user, min_password_length=MIN_PASSWORD_LENGTH)


@router.get("/people")
@needs_role(UserRole.ADMIN)
def people_page(request: Request, authenticator: AuthenticatorDep) -> Response:
    return render(
        request,
        "people.html",
        users=authenticator.workspace.people.users(),
        is_open=authenticator.is_open(),
        min_password_length=MIN_PASSWORD_LENGTH,
    )

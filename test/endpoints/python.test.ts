import { describe, it } from "vitest";
import { checkEndpoints } from "./fixture.js";

describe("FastAPI", () => {
  it("composes routers, settings and mounted applications", () =>
    checkEndpoints(
      {
        "shop/__init__.py": "",
        "fastapi/__init__.py": "",
        "shop/settings.py": `class Settings(BaseSettings):\n    version: str = "v1"\n\nsettings = Settings()`,
        "shop/main.py": `from fastapi import FastAPI
from . import books
from .settings import settings

def create():
    app = FastAPI()
    app.include_router(books.router, prefix=f"/api/{settings.version}")
    admin = FastAPI()
    admin.add_api_route("/stats", stats, methods=["POST"])
    app.mount("/admin", admin)
    return app`,
        "shop/books.py": `import httpx
from fastapi import APIRouter

class Guarded(APIRouter): pass

router = Guarded(prefix="/books")

@router.get("/")
async def index():
    return httpx.get("/elsewhere")

@router.api_route(path="/{id}", methods=["PUT", "PATCH"])
def save(id): pass`,
      },
      [
        "GET /api/v1/books/ index",
        "PUT /api/v1/books/{id} save",
        "PATCH /api/v1/books/{id} save",
        "POST /admin/stats stats",
      ],
    ));

  it("does not choose between prefixes that depend on a condition", () =>
    checkEndpoints(
      {
        "main.py": `from fastapi import FastAPI\napp = FastAPI()\nbase = "/a"\nif debug:\n    base = "/b"\n@app.get(base + "/x")\ndef x(): pass`,
      },
      ["GET /{?base}/x x ?"],
    ));
});

describe("Flask", () => {
  it("lets a registration replace a blueprint's prefix, across circular imports", () =>
    checkEndpoints(
      {
        "app/__init__.py": `from flask import Flask
def create_app():
    app = Flask(__name__)
    from app.books import bp
    app.register_blueprint(bp, url_prefix="/library")`,
        "app/books/__init__.py": `from flask import Blueprint\nbp = Blueprint("books", __name__, url_prefix="/books")\nfrom app.books import views`,
        "app/books/views.py": `from app.books import bp
@bp.route("/<int:id>", methods=("GET", "POST"))
@login_required
def book(id): pass

class Shelf(MethodView):
    def delete(self): pass

bp.add_url_rule("/shelf", view_func=Shelf.as_view("shelf"))`,
      },
      ["GET /library/<int:id> book", "POST /library/<int:id> book", "DELETE /library/shelf Shelf.delete"],
    ));

  it("reads Flask-RESTful resources", () =>
    checkEndpoints(
      {
        "app.py": `from flask import Flask
from flask_restful import Api, Resource
api = Api(Flask(__name__), prefix="/v1")
class Todo(Resource):
    def get(self): pass
api.add_resource(Todo, "/todo", "/task")`,
      },
      ["GET /v1/todo Todo.get", "GET /v1/task Todo.get"],
    ));
});

describe("Django", () => {
  it("follows includes, class views and REST framework routers", () =>
    checkEndpoints(
      {
        "site/__init__.py": "",
        "site/settings.py": `import os\nROOT_URLCONF = "site.urls"\nAPI = os.getenv("API", "api/")`,
        "site/urls.py": `from django.conf import settings
from django.contrib import admin
from django.urls import include, path
urlpatterns = [path("admin/", admin.site.urls)]
urlpatterns += [path(settings.API, include(("books.urls", "books")))]`,
        "books/__init__.py": "",
        "books/urls.py": String.raw`from django.urls import path, re_path
from rest_framework import routers
from . import views
router = routers.DefaultRouter()
router.register(r"books", views.Books)
urlpatterns = [
    re_path(r"^years/(?P<year>\d{4})/$", views.Years.as_view()),
    path("ping", views.ping),
    path("plain/", views.plain),
] + router.urls`,
        "books/views.py": `from rest_framework import generics, viewsets
class Books(viewsets.ReadOnlyModelViewSet):
    lookup_field = "isbn"
    @action(detail=True, methods=["post"], url_path="lend-out")
    def lend(self, request): pass
class Years(generics.ListCreateAPIView): pass
@api_view(["POST"])
def ping(request): pass
def plain(request): pass`,
      },
      [
        "GET /api/books/ Books.list",
        "GET /api/books/<isbn>/ Books.retrieve",
        "POST /api/books/<isbn>/lend-out/ Books.lend",
        "GET /api/years/<year>/ Years",
        "POST /api/years/<year>/ Years",
        "POST /api/ping ping",
        "ANY /api/plain/ plain",
      ],
    ));
});

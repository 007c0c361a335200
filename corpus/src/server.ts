import express from "express";
import { router } from "./http/routes.js";

const app = express();
app.use(express.json());
app.use("/v1", router);
app.listen(Number(process.env.PORT ?? 8410));

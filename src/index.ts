export { NavigatorError, type ErrorCode } from "./errors.js";
export { VERSION } from "./installation.js";
export {
  createNavigator,
  type AnswerOf,
  type ArgumentsOf,
  type Navigator,
  type NavigatorOptions,
  type OperationName,
} from "./operations/navigator.js";
export type { CallOptions } from "./operations/session.js";
